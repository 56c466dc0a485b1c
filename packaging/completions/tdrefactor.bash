# Completes tdrefactor and `git tdrefactor`. Commands and options come from the program's --help.

# _tdrefactor_reply WORD...: the words after the program's name, up to the one being completed.
_tdrefactor_reply() {
  local current=${*: -1} command='' choices
  while (($# > 1)) && [[ -z $command ]]; do
    case $1 in
      -C) (($# > 2)) || return 0; shift ;;
      -*) ;;
      *) command=$1 ;;
    esac
    shift
  done
  if [[ $current == -* ]]; then
    choices=$(tdrefactor ${command:+"$command"} --help 2>/dev/null |
      sed -nE 's/^  (-[[:alpha:]])?(, )?(--[a-z-]+)?[ =].*/\1 \3/p')
  elif [[ -z $command ]]; then
    choices=$(tdrefactor --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z-]+) .*/\1/p')
  elif [[ $command == hook ]] && (($# == 1)); then
    choices='install uninstall'
  else
    return 0 # The shell offers file names.
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

_tdrefactor() { _tdrefactor_reply "${COMP_WORDS[@]:1:COMP_CWORD}"; }

# shellcheck disable=SC2154 # git's completion sets these.
_git_tdrefactor() { _tdrefactor_reply "${words[@]:__git_cmd_idx+1:cword-__git_cmd_idx}"; }

complete -o default -o bashdefault -F _tdrefactor tdrefactor git-tdrefactor
