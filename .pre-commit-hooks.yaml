- id: tdrefactor
  name: tdrefactor check
  description: Flags retired TableGen names, half-done renames and broken links.
  entry: scripts/pre-commit-hook
  language: script
  pass_filenames: false
  # A commit that only deletes a file has no file names, and may leave uses behind.
  always_run: true
- id: tdrefactor-conda
  name: tdrefactor check
  description: The same, with a compiler and libraries from conda-forge.
  # The framework makes the environment in its clone.
  entry: sh -c 'exec "$CONDA_PREFIX/../scripts/pre-commit-hook" "$@"' sh
  language: conda
  pass_filenames: false
  always_run: true
