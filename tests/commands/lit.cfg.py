"""Each test runs in a temporary folder, outside any repository, with git's defaults."""
import atexit
import glob
import os
import shutil
import tempfile

import lit.formats

config, lit_config = globals()["config"], globals()["lit_config"]
build, llvm = lit_config.params["build"], lit_config.params["llvm"]
here = os.path.dirname(os.path.abspath(__file__))
project = os.path.dirname(os.path.dirname(here))

config.name = "tdrefactor"
config.suffixes = [".test"]
config.test_format = lit.formats.ShTest(execute_external=True)
config.test_source_root = here
config.test_exec_root = os.path.realpath(tempfile.mkdtemp())
atexit.register(shutil.rmtree, config.test_exec_root, ignore_errors=True)

# Target.td includes the intrinsics of every target, which are most of a small target's time.
# An include path that starts with $lean finds empty files in their place.
lean = os.path.join(config.test_exec_root, "lean")
os.makedirs(f"{lean}/llvm/IR")
for intrinsics in glob.glob("/usr/lib/llvm-*/include/llvm/IR/Intrinsics?*.td"):
    open(f"{lean}/llvm/IR/{os.path.basename(intrinsics)}", "w").close()

config.environment.update(
    lean=lean,
    PATH=os.pathsep.join([build, f"{llvm}/bin", os.environ["PATH"]]),
    HOME=config.test_exec_root,
    GIT_CONFIG_NOSYSTEM="1",
    GIT_AUTHOR_NAME="Author",
    GIT_AUTHOR_EMAIL="author@example.com",
    GIT_COMMITTER_NAME="Committer",
    GIT_COMMITTER_EMAIL="committer@example.com",
    # A sanitizer's report must not pass for a refusal.
    # Its default quarantine and stack depth cost more than the tests' own work.
    ASAN_OPTIONS="exitcode=99:quarantine_size_mb=16:malloc_context_size=6",
    UBSAN_OPTIONS="exitcode=99",
    G_SLICE="always-malloc",
)
for name in "TDREFACTOR_ALL_FAULTS", "GIT_DEFAULT_REF_FORMAT":
    if name in os.environ:
        config.environment[name] = os.environ[name]

expect = f"python3 '{project}/tests/tools/expect.py'"
config.substitutions += [
    ("%setup", "split-file %s %t && cd %t"),
    ("%migrates", f"{expect} migrates"),
    ("%infers", f"{expect} infers"),
    ("%refuses", f"{expect} refuses"),
    ("%rejects", f"{expect} rejects"),
    ("%compare", f"python3 '{project}/tests/tools/compare.py'"),
    ("%faults", f"python3 '{project}/tests/tools/faults.py' '{build}/tests/libinject.so'"),
    ("%tools", f"'{project}/tests/tools'"),
    ("%commit-all", "git init -q -b main . && git add -A && git commit -qm Start"),
    ("%check", "FileCheck %s --check-prefix"),
    ("%project", f"'{project}'"),
    ("%build", f"'{build}'"),
    ("%llvm", llvm),
]
