cmake_minimum_required(VERSION 3.20)
project(tdrefactor VERSION 0.1.0 LANGUAGES C)

option(TDREFACTOR_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(TDREFACTOR_SANITIZE_THREADS "Build with ThreadSanitizer; needs the tests" OFF)
option(TDREFACTOR_WERROR "Treat compiler warnings as errors" OFF)
option(TDREFACTOR_FUZZ "Link the fuzz targets with libFuzzer; needs Clang" OFF)
option(BUILD_TESTING "Build the tests" ON)
set(TDREFACTOR_LLVM "" CACHE PATH
  "The LLVM that provides libclang and the test tools; by default the newest libclang, and 14's tools")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

include(GNUInstallDirs)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET
  gio-2.0>=2.68 jansson libgit2>=1.5 libxxhash>=0.8 sqlite3>=3.38 tree-sitter yaml-0.1)

# A newer libclang reads newer C++, and that of a conda environment goes with its other libraries.
# Another prefix starts the search again.
set(libclang_prefix ${TDREFACTOR_LLVM})
if(NOT TDREFACTOR_LLVM)
  set(TDREFACTOR_LLVM /usr/lib/llvm-14)
  file(GLOB prefixes /usr/lib/llvm-[0-9]*)
  list(SORT prefixes COMPARE NATURAL)
  list(APPEND prefixes /usr/local/opt/llvm /opt/homebrew/opt/llvm $ENV{CONDA_PREFIX})
  foreach(prefix ${prefixes})
    if(EXISTS ${prefix}/include/clang-c/Index.h AND EXISTS ${prefix}/lib/libclang${CMAKE_SHARED_LIBRARY_SUFFIX})
      set(libclang_prefix ${prefix})
    endif()
  endforeach()
endif()
if(NOT "${libclang_prefix}" STREQUAL "${LIBCLANG_SEARCHED_IN}" AND DEFINED LIBCLANG_SEARCHED_IN)
  unset(LIBCLANG_INCLUDE CACHE)
  unset(LIBCLANG CACHE)
endif()
set(LIBCLANG_SEARCHED_IN "${libclang_prefix}" CACHE INTERNAL "")
find_path(LIBCLANG_INCLUDE clang-c/Index.h HINTS ${libclang_prefix}/include REQUIRED)
find_library(LIBCLANG clang HINTS ${libclang_prefix}/lib REQUIRED)

if(TDREFACTOR_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(TDREFACTOR_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()

if(TDREFACTOR_FUZZ)
  # GLib calls each destructor as a function of `void *`.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize=function)
  add_compile_definitions(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()

add_library(grammar OBJECT src/td-parser/generated/parser.c)
target_include_directories(grammar SYSTEM PUBLIC src/td-parser/generated)

# The generated parser, above, is exempt from these.
add_library(warnings INTERFACE)
target_compile_options(warnings INTERFACE
  -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wno-missing-field-initializers
  $<$<BOOL:${TDREFACTOR_WERROR}>:-Werror>)

# The link tables are built in. A change to one configures the build again.
file(GLOB link_tables CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} rules/links/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${link_tables})
foreach(table ${link_tables})
  file(READ ${table} bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes ${bytes})
  string(APPEND entries "{\"${table}\", \"${bytes}\"},\n")
endforeach()
file(CONFIGURE OUTPUT built-in-links.c CONTENT
  "#include \"link-table/built-in.h\"\nconst BuiltInFile built_in_links[] = {\n@entries@{0}};\n" @ONLY)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/*.c)
list(FILTER core_sources EXCLUDE REGEX "^src/(cli|td-parser/generated)/")
add_library(core STATIC ${core_sources} ${PROJECT_BINARY_DIR}/built-in-links.c)
target_compile_definitions(core PUBLIC _GNU_SOURCE)
get_filename_component(clang ${LIBCLANG_INCLUDE}/../bin/clang ABSOLUTE)
set_source_files_properties(src/cxx/parse.c PROPERTIES COMPILE_DEFINITIONS TDREFACTOR_CLANG="${clang}")
target_include_directories(core PUBLIC src)
target_include_directories(core SYSTEM PRIVATE ${LIBCLANG_INCLUDE})
target_link_libraries(core PUBLIC warnings PkgConfig::libraries Threads::Threads PRIVATE grammar ${LIBCLANG})

# The program finds the shipped rules from its own folder, installed or in the build.
file(RELATIVE_PATH rules_from_program
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/tdrefactor/rules)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/rules ${PROJECT_BINARY_DIR}/shipped-rules SYMBOLIC)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(tdrefactor ${cli_sources})
target_compile_definitions(tdrefactor PRIVATE TDREFACTOR_VERSION="${PROJECT_VERSION}"
  TDREFACTOR_RULES="${rules_from_program}" TDREFACTOR_TREE_SITTER="${libraries_tree-sitter_VERSION}")
target_link_libraries(tdrefactor PRIVATE core)

add_subdirectory(packaging)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
