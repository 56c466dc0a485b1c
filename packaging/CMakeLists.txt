# What an installation holds, and the packages that CPack makes of it.
set(man_page ${CMAKE_CURRENT_BINARY_DIR}/tdrefactor.1)
add_custom_command(OUTPUT ${man_page}
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/write-man-page $<TARGET_FILE:tdrefactor> ${man_page}
  DEPENDS tdrefactor write-man-page tdrefactor.1.in VERBATIM)
add_custom_target(man-page ALL DEPENDS ${man_page})

# git runs `git tdrefactor` as git-tdrefactor, and shows the man page of that name for its --help.
file(CREATE_LINK tdrefactor ${PROJECT_BINARY_DIR}/git-tdrefactor SYMBOLIC)
# Plug-ins for tblgen-lsp-server take a program, and no command.
file(CREATE_LINK tdrefactor ${PROJECT_BINARY_DIR}/tdrefactor-lsp SYMBOLIC)

set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS tdrefactor)
install(FILES ${PROJECT_BINARY_DIR}/git-tdrefactor ${PROJECT_BINARY_DIR}/tdrefactor-lsp TYPE BIN)
install(DIRECTORY ../rules ../editors ../fixtures DESTINATION ${share}/tdrefactor USE_SOURCE_PERMISSIONS)
install(DIRECTORY ../docs TYPE DOC)
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md TYPE DOC)
foreach(name tdrefactor git-tdrefactor)
  install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME ${name}.1)
  install(FILES completions/tdrefactor.bash DESTINATION ${share}/bash-completion/completions RENAME ${name})
  install(FILES completions/tdrefactor.fish DESTINATION ${share}/fish/vendor_completions.d RENAME ${name}.fish)
  install(FILES completions/tdrefactor.zsh DESTINATION ${share}/zsh/vendor-completions RENAME _${name})
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The tdrefactor project" CACHE STRING "The maintainer that the package names")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "rename and migrate names across TableGen, C++ and tests")
set(CPACK_PACKAGE_DESCRIPTION
  "Finds the real uses of a name in LLVM's TableGen files and the C++ that is tied
to them, applies migrations from rule files, and delivers git patches.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# No linker records these: the git program, and the headers without which libclang parses little.
string(REGEX MATCH "llvm-([0-9]+)" llvm_folder ${LIBCLANG})
set(CPACK_DEBIAN_PACKAGE_DEPENDS "git (>= 1:2.38), g++, libclang-common-${CMAKE_MATCH_1}-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-format, llvm, llvm-dev")

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME tdrefactor-${PROJECT_VERSION})
set(CPACK_VERBATIM_VARIABLES ON)
string(REGEX REPLACE "[][+.*?^$()|]" "\\\\\\0" top ${PROJECT_SOURCE_DIR})
set(CPACK_SOURCE_IGNORE_FILES "^${top}/(\\.git|build[^/]*)(/|$)" /__pycache__/)
include(CPack)
