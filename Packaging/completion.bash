# Completion for sheen, from the program's own help, so that the two cannot disagree.
_sheen() {
    local word command usage words current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} skip=
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $skip ]]; then skip=; elif [[ $word == --socket ]]; then skip=1; elif [[ $word != -* ]]; then command=$word && break; fi
    done
    if [[ -z $command || $command == help ]]; then
        words=$("$1" --help | sed -n 's/^  \([a-z-]*\) .*/\1/p')
    else
        usage=$("$1" help "$command" 2>/dev/null)
        words=$(grep -oP -- "$previous \K[a-z]+(\|[a-z]+)+" <<<"$usage" | tr '|' ' ')
        [[ $current == -* ]] && words=$(grep -oE -- '--[a-z-]+' <<<"$usage" | sort -u)
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _sheen sheen
