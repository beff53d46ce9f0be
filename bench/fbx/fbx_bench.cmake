target_sources(fbx_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests/formats/fbx/heap_meter.cpp)
target_include_directories(fbx_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
