target_sources(retarget_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests/formats/fbx/heap_meter.cpp)
target_include_directories(retarget_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
