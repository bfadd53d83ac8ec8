# Completes subcommands and flags from the program's own --help, so that it cannot fall behind.
_marienbad_complete() {
    local current=$2 previous=$3 words='' commands='' word route=()
    case $previous in
    --bot | --against | --house-tables) words='easy medium hard perfect' ;;
    --first) words='me opponent random' ;;
    --last) words='loses wins' ;;
    --log-level) words='debug info warn error off' ;;
    --database | --state-dir | --tls-cert | --tls-key | --*-file | backup | import | restore | check) return ;;
    *)
        for word in '' "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
            if [[ -n $word ]]; then
                grep -qxF -e "$word" <<<"$commands" || continue
                route+=("$word")
            fi
            commands=$("$1" "${route[@]}" --help | sed -n '/^S[Uu][Bb][Cc]/,$s/^  \([a-z][a-z-]*\).*/\1/p')
            words+=" $("$1" "${route[@]}" --help | grep -oE -e '--[a-z-]+')"
        done
        words+=" $commands"
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _marienbad_complete marienbad marienbad-server marienbad-ssh marienbad-setup marienbad-load
