# For the tests of a hook among others. Those append their names to the file $log.
root=$PWD log=$PWD/log
export log

fresh() {
  cd "$root" && git init -q -b main "$1" && cd "$1" &&
    printf 'def Beak;\ninclude "Use.td"\n' > Root.td && echo 'defvar v = Beak;' > Use.td &&
    echo 'repos: [{repo: local, hooks: [{id: mark, name: mark, language: system, always_run: true,
      entry: sh -c "echo framework >> $log"}]}]' > .pre-commit-config.yaml &&
    git add -A && git commit -qm Start
}

# script FILE INTERPRETER LINE...
script() {
  local file=$1 interpreter=$2
  shift 2
  mkdir -p "$(dirname "$file")" && printf '%s\n' "#!$interpreter" "$@" > "$file" && chmod +x "$file"
}

own_hook() { script "${1:-.git/hooks/pre-commit}" /bin/sh 'echo own >> "$log"'; }

# A clean commit passes, and just these other hooks run, in this order.
runs() {
  : > "$log" && git commit -q --allow-empty -m Clean && test "$(xargs < "$log")" = "$*"
}

half_a_rename() { sed -i s/Beak/Bill/ Root.td && git commit -qm Half Root.td; }

guarded() {
  ! half_a_rename > "$root/said" 2>&1 && grep "'Beak' is still used" "$root/said" &&
    git checkout -q Root.td
}

unguarded() { half_a_rename && git reset -q --keep HEAD~; }

# The names, modes, link targets and bytes below a folder.
state() {
  (cd "$1" && find . -printf '%p %m %l\n' | sort && find . -type f -exec cksum {} + | sort)
}

# Exit status 1, with that reason. The printed lines are in $root/lines.
refused() {
  local status=0
  tdrefactor hook "$1" > "$root/lines" 2> "$root/said" || status=$?
  test $status = 1 && grep "error: .*$2" "$root/said"
}

# What `hook install` did in the first version.
install_first_version() {
  local hook=${1:-.git/hooks}/pre-commit
  if [ -e "$hook" ]; then mv "$hook" "$hook.before-tdrefactor"; fi
  script "$hook" /bin/sh \
    "# Made by 'tdrefactor hook install'; 'tdrefactor hook uninstall' takes it back." \
    'earlier="$(dirname "$0")/pre-commit.before-tdrefactor"' \
    'if [ -x "$earlier" ]; then' '  "$earlier" || exit' fi \
    "exec '$(command -v tdrefactor)' 'check' '--staged'"
}
