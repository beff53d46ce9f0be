# bin/sinew.mjs and bin/sinew.wasm: an ES module whose entry points are the functions of sinew.h.
file(GLOB c_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/sinew/c/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${c_headers})
set(entry_points "_malloc\n_free\n")
foreach(header IN LISTS c_headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "\nSINEW_API [^(;]+" declarations "${text}")
  foreach(declaration IN LISTS declarations)
    string(REGEX MATCH "sinew_[a-z0-9_]+$" name "${declaration}")
    string(APPEND entry_points "_${name}\n")
  endforeach()
endforeach()
set(entry_file ${CMAKE_CURRENT_BINARY_DIR}/entry_points.txt)
file(CONFIGURE OUTPUT ${entry_file} CONTENT "${entry_points}")

set(native ${PROJECT_SOURCE_DIR}/src/native)
add_executable(sinew_wasm host.cpp ${native}/disk.cpp ${native}/random_token.cpp ${native}/today.cpp)
set_target_properties(sinew_wasm PROPERTIES OUTPUT_NAME sinew SUFFIX .mjs LINK_DEPENDS ${entry_file})
target_include_directories(sinew_wasm PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sinew_wasm PRIVATE Sinew::Sinew fmt::fmt)
target_link_options(sinew_wasm PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sEXPORTED_FUNCTIONS=@${entry_file}
  -sEXPORTED_RUNTIME_METHODS=ccall,cwrap,FS,HEAPU8,HEAPU32,HEAPF32,UTF8ToString)

# The npm package's modules. Their script is their host, so they need no file system of Emscripten's,
# and the same glue runs in a page, a worker and Node.
add_library(sinew_script OBJECT script/bridge.cpp script/host.cpp)
target_include_directories(sinew_script PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sinew_script PUBLIC Sinew::Sinew fmt::fmt nlohmann_json::nlohmann_json)
target_link_options(sinew_script INTERFACE -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
  -sMAXIMUM_MEMORY=4GB)

add_executable(sinew_studio studio.cpp)
set_target_properties(sinew_studio PROPERTIES OUTPUT_NAME sinew-studio SUFFIX .mjs)
target_link_libraries(sinew_studio PRIVATE sinew_script)
target_link_options(sinew_studio PRIVATE --no-entry -sEXPORTED_FUNCTIONS=_malloc,_sinew_studio_serve
  -sEXPORTED_RUNTIME_METHODS=HEAPU8)

# It is linked with its functions whole and named, then cut into parts and optimised.
target_link_options(sinew_studio PRIVATE -O1 --profiling-funcs -Wl,--no-demangle -sALLOW_TABLE_GROWTH)
set_property(TARGET sinew_studio PROPERTY LINK_DEPENDS
  ${CMAKE_CURRENT_SOURCE_DIR}/split ${CMAKE_CURRENT_SOURCE_DIR}/parts.txt)
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT
  OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
get_property(libraries DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTY BUILDSYSTEM_TARGETS)
set(objects $<TARGET_OBJECTS:sinew_studio> $<TARGET_OBJECTS:sinew_script>)
foreach(library IN LISTS libraries)
  list(APPEND objects $<$<STREQUAL:$<TARGET_PROPERTY:${library},TYPE>,STATIC_LIBRARY>:$<TARGET_OBJECTS:${library}>>)
endforeach()
add_custom_command(TARGET sinew_studio POST_BUILD COMMAND_EXPAND_LISTS VERBATIM
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/split ${CMAKE_NM} ${binaryen} $<TARGET_FILE_DIR:sinew_studio>/sinew-studio.wasm
    "${objects}")

# The `sinew` program, less the commands that need the network or a lock on a scene.
file(GLOB command_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/apps/cli/*.cpp)
list(FILTER command_sources INCLUDE REGEX
  "/(main|command|(bake|check|clip|convert|export|graph|inspect|pack_clip|preview|retarget|rig)_[a-z_]+)\\.cpp$")
sinew_borrow_headers(CLI11::CLI11 CLI)
add_executable(sinew_command ${CMAKE_CURRENT_SOURCE_DIR}/command.cpp ${command_sources})
sinew_group_by_folder(sinew_command)
set_target_properties(sinew_command PROPERTIES OUTPUT_NAME sinew-command SUFFIX .mjs)
target_link_libraries(sinew_command PRIVATE sinew_script CLI11::CLI11)
target_link_options(sinew_command PRIVATE -sINVOKE_RUN=0 -sEXPORTED_FUNCTIONS=_main,_malloc
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,callMain)

add_custom_target(sinew_web DEPENDS sinew_studio sinew_command)
