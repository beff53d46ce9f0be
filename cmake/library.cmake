# Sinew::Sinew, the whole library, and the `sinew` program.
set(json nlohmann_json::nlohmann_json)
sinew_module(asset USES body LINKS fmt::fmt)
sinew_module(humanoid USES asset LINKS fmt::fmt)
sinew_module(formats USES humanoid graph
  LINKS fmt::fmt ${json} FastFloat::fast_float Boost::headers PkgConfig::deflate PkgConfig::stb PkgConfig::yaml)
sinew_module(motion USES humanoid runtime LINKS fmt::fmt)
sinew_module(retarget USES motion solvers LINKS fmt::fmt)
sinew_module(rigging USES humanoid LINKS fmt::fmt Eigen3::Eigen)
sinew_module(preview USES motion LINKS fmt::fmt PkgConfig::stb)
sinew_module(library USES formats retarget LINKS fmt::fmt ${json} Boost::headers)
sinew_module(pipeline USES library preview rigging LINKS fmt::fmt ${json} FastFloat::fast_float)
include(${CMAKE_CURRENT_LIST_DIR}/packs.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/scene.cmake)

add_library(sinew_all INTERFACE)
target_link_libraries(sinew_all INTERFACE sinew_scene)
add_library(Sinew::Sinew ALIAS sinew_all)

if(EMSCRIPTEN)
  return() # bindings/wasm has its host.
endif()

sinew_module(native USES asset
  LINKS fmt::fmt TBB::tbb CURL::libcurl meshoptimizer::meshoptimizer ${DRACO_LIBRARY} ${CMAKE_DL_LIBS})
target_link_libraries(sinew_all INTERFACE sinew_native)

file(GLOB cli_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/apps/*/*.cpp)
add_executable(sinew ${cli_sources})
sinew_group_by_folder(sinew)
target_include_directories(sinew PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sinew PRIVATE Sinew::Sinew Boost::headers CLI11::CLI11 fmt::fmt)
if(SINEW_CHECKED)
  target_compile_options(sinew PRIVATE -O0) # Its time goes on the library, and this halves that of its build.
endif()
