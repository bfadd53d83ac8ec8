# Writes OUTPUT, a man page for PROGRAM, from that program's own help. EMULATOR runs a program that was built for another CPU.

get_filename_component(name "${PROGRAM}" NAME)
# A default that depends on the home folder is shown as it is for any user.
set(run "${CMAKE_COMMAND}" -E env --unset=XDG_DATA_HOME HOME=~ ${EMULATOR} "${PROGRAM}")
execute_process(COMMAND ${run} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "\nS[Uu][Bb][Cc].*" commands "${help}")
string(REGEX MATCHALL "\n  [a-z][a-z-]*" commands "${commands}")
foreach(command IN LISTS commands)
  string(STRIP "${command}" command)
  execute_process(COMMAND ${run} "${command}" --help OUTPUT_VARIABLE more COMMAND_ERROR_IS_FATAL ANY)
  string(APPEND help ".fi\n.SS ${command}\n.nf\n${more}")
endforeach()
string(REPLACE "-" "\\-" help "${help}")
string(TOUPPER "${name}" title)
file(WRITE "${OUTPUT}" ".TH ${title} 1 \"\" \"Marienbad ${VERSION}\"
.SH NAME
${name} \\- ${SUMMARY}
.SH DESCRIPTION
.nf
${help}.fi
.SH SEE ALSO
The manual, under share/doc/marienbad.
")
