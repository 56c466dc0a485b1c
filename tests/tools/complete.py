"""Types each line and a tab into a real shell, and prints what the line has become.

usage: complete.py bash|zsh|fish SHARE_FOLDER LINE...
"""
import os
import pty
import re
import signal
import sys

shell, share, *lines = sys.argv[1:]
os.environ.update(SHARE=share, XDG_DATA_DIRS=f"{share}:/usr/share", TERM="xterm")
options, setup = {
    "bash": (["--norc"], ". /usr/share/bash-completion/bash_completion"),
    "zsh": (["-f"], "bindkey -e; fpath=($SHARE/zsh/vendor-completions $fpath); "
            "autoload compinit; compinit -u -D"),
    "fish": (["--no-config"], "set fish_complete_path $SHARE/fish/vendor_completions.d "
             "$__fish_data_dir/completions"),
}[shell]

signal.alarm(120)
child, terminal = pty.fork()
if child == 0:
    os.execvp(shell, [shell, *options])


def answer(keys):
    """The command prints between marks that the echo of the keys does not have."""
    os.write(terminal, keys.encode())
    seen = b""
    while not (match := re.search(rb"@1@ (.*?) ?@2@", seen)):
        seen += os.read(terminal, 4096)
    return match[1].decode()


answer(f"{setup}; echo @'1'@ @'2'@\r")
for line in lines:
    print(answer(f"{line}\t\x01echo @'1'@ \x05 @'2'@\r"))
os.kill(child, signal.SIGKILL)
