# Each folder of *_test.cpp files is one program: tests/formats/fbx gives formats_fbx_test.
find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

# The code under test is optimised. The tests themselves compile three times as fast without.
add_compile_options(-O0)
include_directories(. ${PROJECT_SOURCE_DIR}/src)

set(runtime_folders core body runtime graph solvers)
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM test_files REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)

if(SINEW_RUNTIME_ONLY)
  list(JOIN runtime_folders "|" pattern)
  list(FILTER folders INCLUDE REGEX "^(${pattern})$")
else()
  file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
  add_library(sinew_test_support STATIC ${support_sources})
  target_link_libraries(sinew_test_support
    PUBLIC sinew_pipeline sinew_native GTest::gmock fmt::fmt nlohmann_json::nlohmann_json)
  # These skin meshes and compare surfaces, which takes minutes unless it is optimised.
  set_source_files_properties(support/figures.cpp support/skin_gap.cpp PROPERTIES COMPILE_OPTIONS -O2)
  set_source_files_properties(support/places.cpp PROPERTIES COMPILE_DEFINITIONS
    "SINEW_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";SINEW_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
endif()

foreach(folder IN LISTS folders)
  string(REPLACE "/" "_" name "${folder}_test")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  sinew_group_by_folder(${name})
  if(folder IN_LIST runtime_folders)
    target_link_libraries(${name} PRIVATE Sinew::Runtime hwy::hwy)
  elseif(folder STREQUAL "pipeline/batch") # It is built again under ThreadSanitizer, which needs no scenes.
    target_link_libraries(${name} PRIVATE sinew_test_support)
  else()
    target_link_libraries(${name} PRIVATE sinew_test_support Sinew::Sinew)
  endif()
  target_link_libraries(${name} PRIVATE GTest::gmock_main rapidcheck)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST TEST_PREFIX "${folder}: "
    PROPERTIES TIMEOUT 300 ENVIRONMENT "RC_PARAMS=seed=1")
endforeach()

if(TARGET cli_test)
  add_dependencies(cli_test sinew)
endif()
if(TARGET pipeline_batch_test)
  target_link_libraries(pipeline_batch_test PRIVATE hwy::hwy)
endif()
if(TARGET c_test)
  add_dependencies(c_test sinew)
  target_include_directories(c_test PRIVATE ${PROJECT_SOURCE_DIR})
endif()
