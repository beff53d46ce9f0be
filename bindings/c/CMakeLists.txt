# The two halves of sinew.h. Each joins the target whose modules it calls.
function(sinew_c_half half whole)
  get_target_property(modules ${whole} INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM modules REPLACE "^sinew_" "")
  sinew_module(c_${half} FOLDER bindings/c/${half} USES ${modules} ${ARGN})
  target_include_directories(sinew_c_${half} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${whole} INTERFACE sinew_c_${half})
endfunction()

sinew_c_half(runtime sinew_game)
if(NOT SINEW_RUNTIME_ONLY)
  sinew_c_half(library sinew_all c_runtime)
endif()
