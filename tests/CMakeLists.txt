set(cache ${CMAKE_CURRENT_BINARY_DIR}/cache)
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(test-${name} ${source})
  target_link_libraries(test-${name} PRIVATE core)
  add_test(NAME unit/${name} COMMAND test-${name})
  set_tests_properties(unit/${name} PROPERTIES
    ENVIRONMENT "G_TEST_SRCDIR=${CMAKE_CURRENT_SOURCE_DIR};G_SLICE=always-malloc;XDG_CACHE_HOME=${cache}")
endforeach()

# Without libFuzzer they are only compiled, so that they keep up with the sources.
file(GLOB fuzz_targets CONFIGURE_DEPENDS fuzz/*.c)
foreach(source ${fuzz_targets})
  get_filename_component(name ${source} NAME_WE)
  if(TDREFACTOR_FUZZ)
    add_executable(fuzz-${name} ${source})
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${name} OBJECT ${source})
  endif()
  target_link_libraries(fuzz-${name} PRIVATE core)
endforeach()

add_library(glib-locks OBJECT tools/glib-locks.c)
target_link_libraries(glib-locks PRIVATE warnings PkgConfig::libraries)
if(TDREFACTOR_SANITIZE_THREADS)
  set(wrapped mutex_lock mutex_unlock cond_wait cond_wait_until once_impl async_queue_push async_queue_pop)
  list(TRANSFORM wrapped PREPEND LINKER:--wrap=g_)
  target_link_options(core INTERFACE ${wrapped})
  target_sources(core INTERFACE $<TARGET_OBJECTS:glib-locks>)
endif()

add_library(inject MODULE tools/inject.c)
target_compile_definitions(inject PRIVATE _GNU_SOURCE)
target_compile_options(inject PRIVATE -fno-sanitize=all)
target_link_options(inject PRIVATE -fno-sanitize=all)
target_link_libraries(inject PRIVATE warnings)

# Fails until scripts/generate-parser has been run on a changed grammar.
add_test(NAME generated-parser-is-current
  COMMAND sha256sum --check generated/grammar.sha256
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/src/td-parser)

file(GLOB command_tests CONFIGURE_DEPENDS commands/*.test)
foreach(test ${command_tests})
  get_filename_component(name ${test} NAME_WE)
  add_test(NAME commands/${name}
    COMMAND python3 -B ${TDREFACTOR_LLVM}/build/utils/lit/lit.py --verbose
      -Dbuild=${PROJECT_BINARY_DIR} -Dllvm=${TDREFACTOR_LLVM} ${test})
endforeach()

# The longest start first, so that no core idles at the end.
set_tests_properties(commands/links-back-end commands/links-mlir commands/links-without
  commands/interleaved commands/verify-nfc   PROPERTIES COST 100)
