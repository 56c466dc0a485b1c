- id: tdrefactor
  name: tdrefactor check
  description: Flags retired TableGen names, half-done renames and broken links.
  entry: tdrefactor check --staged
  language: system
  pass_filenames: false
  # A commit that only deletes a file has no file names, and may leave uses behind.
  always_run: true
