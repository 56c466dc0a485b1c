#compdef tdrefactor git-tdrefactor
#description rename and migrate names across TableGen and C++

# Commands and options come from the program's --help.
local curcontext=$curcontext state state_descr line entry
local -a entries specs match mbegin mend
local -A opt_args

_arguments -C '*-C[start in a folder]:folder:_files -/' '(- *)--help[show the commands]' \
  '(- *)--version[show the version]' '1: :->command' '*:: :->operands' && return

case $state in
  command)
    entries=(${(f)"$(tdrefactor --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z-]+) +/\1:/p')"})
    _describe command entries
    ;;
  operands)
    for entry in ${(f)"$(tdrefactor $words[1] --help 2>/dev/null)"}; do
      [[ $entry =~ '^  ((-.), )?(--[a-z-]+)(=[^ ]+)? +(.*)' ]] || continue
      local text="[${match[5]//(#m)[][]/\\$MATCH}]${match[4]:+: :_files}"
      specs+=("*$match[3]${match[4]:+=}$text" ${match[2]:+"*$match[2]$text"})
    done
    [[ $words[1] == hook ]] && specs+='1:action:(install uninstall)'
    _arguments $specs '*:operand:_files'
    ;;
esac
