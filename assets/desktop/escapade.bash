# Bash completion for escapade. Flags, presets and palettes are asked of the program, so they never go stale.
_escapade() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} program=${COMP_WORDS[0]}
  local commands="render video info convert minibrot morph misiurewicz list devices help" command="" choices=""
  [[ " $commands " == *" ${COMP_WORDS[1]} "* ]] && command=${COMP_WORDS[1]}
  case $previous in
    --preset | --palette | --look | --set | --colouring | --driver | --shading | --trap | --cycle-scale | \
      --interior | --backend | --arithmetic)
      # The message for a wrong name lists the right ones.
      choices=$("$program" info "$previous" '?' 2>&1 | sed -n 's/.*one of \(.*\), not .*/\1/p' | tr -d ,) ;;
    --formula) choices=$("$program" list formulas) ;;
    --kind) choices="zoom loop circle cardioid tour strips" ;;
    --quality) choices="low medium high best" ;;
    list) choices="presets palettes looks formulas" ;;
    --easing) choices="smooth linear" ;;
    --paper) choices="A5 A4 A3 A2 A1 A0 Letter Legal Tabloid" ;;
    --depth) choices="8 16" ;;
    --iterations) choices=auto ;;
    *)
      if [[ $word == -* ]]; then
        choices=$("$program" $command --help | grep -o -e '--[a-z][a-z-]*' | sort -u)
      elif ((COMP_CWORD == 1)); then
        choices=$commands
      fi ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _escapade escapade
