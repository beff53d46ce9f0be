# The runtime's tests as WebAssembly. GoogleTest has no package for it, so its installed source is compiled.
find_path(SINEW_GOOGLETEST_SOURCE googlemock/src/gmock-all.cc REQUIRED PATHS /usr/src/googletest NO_CMAKE_FIND_ROOT_PATH)
set(gtest ${SINEW_GOOGLETEST_SOURCE}/googletest)
set(gmock ${SINEW_GOOGLETEST_SOURCE}/googlemock)
add_library(googletest STATIC ${gtest}/src/gtest-all.cc ${gmock}/src/gmock-all.cc ${gmock}/src/gmock_main.cc)
target_include_directories(googletest SYSTEM PUBLIC ${gtest}/include ${gmock}/include PRIVATE ${gtest} ${gmock})
target_compile_options(googletest PRIVATE -w PUBLIC -O0)

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/runtime/*.cpp *.cpp)
add_executable(runtime_test ${sources})
sinew_group_by_folder(runtime_test)
target_include_directories(runtime_test PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(runtime_test PRIVATE Sinew::Runtime hwy::hwy googletest)
# Node would take a .js file below the project's package.json for an ES module.
set_target_properties(runtime_test PROPERTIES SUFFIX .cjs)
