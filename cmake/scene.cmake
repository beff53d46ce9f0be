# The scene module, with the schema that it checks commands against built in.
sinew_module(scene USES pipeline LINKS fmt::fmt ${json})

set(schema_file ${PROJECT_SOURCE_DIR}/schemas/scene.schema.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schema_file})
file(READ ${schema_file} schema_text)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/scene_schema.cpp @ONLY CONTENT [[
#include "scene/schema_text.h"

std::string_view sinew::scenes::schema_text() { return R"schema(@schema_text@)schema"; }
]])
target_sources(sinew_scene PRIVATE ${PROJECT_BINARY_DIR}/generated/scene_schema.cpp)
