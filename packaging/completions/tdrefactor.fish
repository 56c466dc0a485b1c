# Completes tdrefactor and `git tdrefactor`. Commands and options come from the program's --help.

function __tdrefactor_command
    argparse --ignore-unknown 'C=+' -- (commandline -opc)[2..] 2>/dev/null
    and string match --invert -- '-*' $argv | head -n 1
end

function __tdrefactor_choices
    set -l command (__tdrefactor_command)
    if string match --quiet -- '-*' (commandline -ct)
        tdrefactor $command --help 2>/dev/null |
            string replace --filter --regex -- '^  (?:-., )?(--[a-z-]+)\S* +' '$1\t'
    else if test -z "$command"
        tdrefactor --help | sed -n '/^Commands:/,/^$/p' |
            string replace --filter --regex -- '^  ([a-z-]+) +' '$1\t'
    else if test "$command" = hook
        printf '%s\n' install uninstall
    end
end

for program in tdrefactor git-tdrefactor
    complete -c $program -a '(__tdrefactor_choices)'
    complete -c $program -n 'test -z "$(__tdrefactor_command)"' --no-files
    complete -c $program -s C -x -a '(__fish_complete_directories)' -d 'Start in a folder'
end
