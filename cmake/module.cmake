# sinew_module(NAME [USES module...] [LINKS library...])
# Makes sinew_NAME from src/NAME. tests/layering holds the includes to the table in docs/architecture.md.
function(sinew_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  list(TRANSFORM arg_USES PREPEND sinew_)
  if(NOT sources)
    add_library(sinew_${name} INTERFACE)
    target_link_libraries(sinew_${name} INTERFACE ${arg_USES})
    return()
  endif()
  add_library(sinew_${name} STATIC ${sources})
  target_compile_features(sinew_${name} PUBLIC cxx_std_20)
  target_include_directories(sinew_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(sinew_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LINKS})
endfunction()
