# Fills FOLDER with the files that the server offers under /assets. ESBUILD joins the page's scripts and its style sheets,
# so that a phone needs few requests.

set(public "${CMAKE_CURRENT_LIST_DIR}/public")
set(languages "${CMAKE_CURRENT_LIST_DIR}/languages")

# The page is told which catalogues exist, and which entries a complete one has.
file(GLOB codes RELATIVE "${languages}" "${languages}/*.json")
list(TRANSFORM codes REPLACE "\\.json$" "")
file(READ "${languages}/en.json" english)
string(REGEX MATCHALL "\n  \"[^\"]+" keys "${english}")
list(TRANSFORM keys REPLACE "\n  \"" "")
list(JOIN codes " " codes)
list(JOIN keys " " keys)

function(bundle)
  execute_process(
    COMMAND "${ESBUILD}" ${ARGN} --bundle --minify --charset=utf8 --target=es2022 --log-level=warning --outbase=.
            "--outdir=${FOLDER}" "--define:LANGUAGE_CODES=\"${codes}\"" "--define:CATALOGUE_KEYS=\"${keys}\""
    WORKING_DIRECTORY "${public}"
    COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE "${FOLDER}")
# The operator's page stays a file of its own, which the server offers only if there is an operator's key.
bundle(main.js admin/page.js --format=esm --splitting)
bundle(embed.js --format=esm)
bundle(worker.js style.css)
file(GLOB unchanged "${public}/*.html" "${public}/*.png" "${public}/*.svg" "${public}/*.webmanifest")
file(COPY ${unchanged} "${languages}" DESTINATION "${FOLDER}")
