#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sinew/asset/host.h"
#include "sinew/pipeline/report.h"

namespace sinew {

/// Where a job's graph comes from.
struct GraphInput {
  std::string file;       ///< A graph file, a Unity controller, or a character that has a graph.
  std::string character;  ///< Whose clips it plays. Empty for `file` itself, or for none.
  std::string project;    ///< See `UnityOptions`.
  std::string map;
};

struct LocomotionJob {
  std::string character;
  std::string output;  ///< The character with its graph, or for ".json" the graph alone.
  bool manual = false;
  bool no_strafe = false;
};

Result<Report> run_graph_locomotion(const Host& host, const LocomotionJob& job);

/// Lists every fault. Any one fails the check, even if the graph can run with it.
Result<Report> run_graph_check(const Host& host, const GraphInput& input);

/// `output` is a graph file, or the character with the graph.
Result<Report> run_graph_import(const Host& host, const GraphInput& input, const std::string& output);

struct GraphTreeJob {
  GraphInput input;
  std::string tree;                   ///< A tree, or a state that plays one.
  std::vector<std::string> settings;  ///< Such as "speed=1.5". "x" and "y" also stand for the tree's axes.
  std::string output;                 ///< Of a drawing.
};

Result<Report> run_graph_weights(const Host& host, const GraphTreeJob& job);

/// Writes an SVG of the tree's weights, or with no tree of the states.
Result<Report> run_graph_draw(const Host& host, const GraphTreeJob& job);

struct GraphRunJob {
  GraphInput input;
  std::string timeline;  ///< A file for `read_timeline`. May be empty.
  std::vector<std::string> settings;
  std::optional<float> duration_s;
  double fps = 30;
  std::string output;  ///< The character with the run baked as a clip. Empty for a trace alone.
  std::string name = "Graph";
  bool in_place = false;
};

Result<Report> run_graph(const Host& host, const GraphRunJob& job);

}  // namespace sinew
