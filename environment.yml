# All that it takes to build and run tdrefactor, for any user of Linux or macOS:
#   micromamba create -f environment.yml && micromamba run -n tdrefactor scripts/install
name: tdrefactor
channels: [conda-forge, nodefaults]
dependencies:
  - c-compiler
  - cxx-compiler # libclang reads its standard headers.
  - cmake >=3.20
  - ninja
  - pkg-config
  - git >=2.38
  - clangdev >=14
  - glib >=2.68
  - jansson
  - libgit2 >=1.5
  - libsqlite >=3.38
  - libtree-sitter >=0.20
  - xxhash >=0.8
  - yaml
  # The pkg-config files of those above name these.
  - expat
  - zlib
