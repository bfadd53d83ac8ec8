# Completes subcommands and flags from the program's own --help, so that it cannot fall behind.
function __marienbad_complete
    set -l words (commandline -opc)
    switch $words[-1]
        case --bot --against --house-tables
            string split ' ' 'easy medium hard perfect'
        case --first
            string split ' ' 'me opponent random'
        case --last
            string split ' ' 'loses wins'
        case --database --tls-cert --tls-key '--*-file' backup import restore check
            __fish_complete_path (commandline -ct)
        case '*'
            set -l route $words[1]
            set -l commands
            for word in '' $words[2..-1]
                if test -n "$word"
                    contains -- $word (string split -f1 \t -- $commands); or continue
                    set -a route $word
                end
                set commands ($route --help | sed -n '/^S[Uu][Bb][Cc]/,$s/^  \([a-z][a-z-]*\) *\(.*\)/\1\t\2/p')
                $route --help | string match -ar -- '--[a-z-]+'
            end
            string join \n -- $commands
    end
end
complete -c marienbad -c marienbad-server -c marienbad-ssh -c marienbad-setup -c marienbad-load -f -a '(__marienbad_complete)'
