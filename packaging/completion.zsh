#compdef marienbad marienbad-server marienbad-ssh marienbad-setup marienbad-load
# Completes subcommands and flags from the program's own --help, so that it cannot fall behind.
local -a route commands flags
local word help
case $words[CURRENT-1] in
--bot | --against | --house-tables) compadd easy medium hard perfect; return ;;
--first) compadd me opponent random; return ;;
--last) compadd loses wins; return ;;
--database | --tls-cert | --tls-key | --*-file | backup | import | restore | check) _files; return ;;
esac
for word in '' $words[2,CURRENT-1]; do
    [[ -z $word || -n ${(M)commands:#$word:*} ]] || continue
    route+=($word)
    help=$($words[1] $route --help)
    commands=(${(f)"$(sed -n '/^S[Uu][Bb][Cc]/,$s/^  \([a-z][a-z-]*\) *\(.*\)/\1:\2/p' <<<$help)"})
    flags+=(${(f)"$(grep -oE -e '--[a-z-]+' <<<$help)"})
done
if [[ $PREFIX == -* ]]; then compadd -a flags; else _describe command commands; fi
