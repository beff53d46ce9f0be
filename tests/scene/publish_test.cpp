#include "formats/zip/zip.h"
#include "scene/shell/jobs.h"
#include "stagehand.h"

namespace sinew::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SceneJobs : public testing::Test {
 protected:
  SceneJobs() {
    disk_->files["page/index.html"] = to_bytes("<html>");
    disk_->files["page/sinew-player.js"] = to_bytes("play()");
  }

  JsonValue saved_document(const std::string& path = "s.tpscene") const {
    return document_of(must(Scene::from_bytes(place_.host, "reader", SharedBytes(disk_->files.at(path)), path)));
  }

  // Each as "name: what it plays".
  std::vector<std::string> objects(const std::string& path = "s.tpscene") const {
    const JsonValue document = saved_document(path);
    std::vector<std::string> lines;
    for (const JsonValue& object : document.at("objects")) {
      lines.push_back(object.value("name", "") + ": " + object.value("playing", ""));
    }
    std::ranges::sort(lines);
    return lines;
  }

  std::shared_ptr<MemoryDisk> disk_ = make_stocked_disk();
  ScenePlace place_{host_on(disk_), disk_, "shell", "s.tpscene"};
};

TEST_F(SceneJobs, ANewSceneToEditHasAWalkingMannequin) {
  must(run_scene_prepare(place_, {}));
  must(run_scene_prepare(place_, {}));
  EXPECT_THAT(objects(), ElementsAre("mannequin: walk"));
}

TEST_F(SceneJobs, AClipWithNoModelPlaysOnAMannequin) {
  must(run_scene_prepare(place_, {"builtin:wave"}));
  EXPECT_THAT(objects(), ElementsAre("mannequin: wave"));
}

TEST_F(SceneJobs, EditingTheSameFilesAgainAddsOnlyWhatIsNew) {
  must(run_scene_prepare(place_, {"builtin:brute", "builtin:wave"}));
  must(run_scene_prepare(place_, {"builtin:brute", "builtin:wave"}));
  EXPECT_THAT(objects(), ElementsAre("brute: wave"));
  must(run_scene_prepare(place_, {"builtin:brute", "mill.glb"}));
  EXPECT_THAT(objects(), ElementsAre("brute: wave", "mill: "));
}

TEST_F(SceneJobs, ABadFileLeavesNoSceneToEdit) {
  EXPECT_EQ(error_of(run_scene_prepare(place_, {"mill.glb", "gone.glb"})).file, "gone.glb");
  EXPECT_FALSE(disk_->files.contains("s.tpscene"));
}

TEST_F(SceneJobs, APublicationHasThePageTheSceneAndCreditsAndWarnsOfLicences) {
  must(run_scene_new(place_, {"builtin:brute", "builtin:wave"}));
  must(run_scene_apply(place_, {test::quoted("{'command': 'import', 'file': 'mill.glb', 'licence': 'CC-BY-NC-4.0'}"),
                                test::quoted("{'command': 'import', 'file': 'smiling.vrm'}")}));
  const JsonValue shown = JsonValue::parse(to_string(must(run_scene_show(place_)).json));
  for (const auto& [hash, file] : shown.at("files").items()) {
    if (file.at("name") != "mill.glb") continue;
    must(run_scene_apply(place_, {test::quoted("{'command': 'add_object', 'model': '" + hash + "'}")}));
  }

  const Report report = must(run_scene_publish(place_, "page", "site"));
  ASSERT_EQ(report.warnings.size(), 1U);
  EXPECT_THAT(to_string(report.warnings[0]), HasSubstr("no commercial use"));
  EXPECT_THAT(std::string(as_text(disk_->files.at("site/CREDITS.txt"))), HasSubstr("CC-BY-NC-4.0"));
  EXPECT_THAT(objects("site/scene.tpscene"), ElementsAre("brute: wave", "mill: "));
  EXPECT_EQ(saved_document("site/scene.tpscene").at("files").size(), 3U) << "A file that nothing uses stays at home";

  must(run_scene_publish(place_, "page", "site.zip"));
  std::vector<std::string> names;
  for (const ZipEntry& entry : must(read_zip(SharedBytes(disk_->files.at("site.zip")), "site.zip"))) {
    names.push_back(entry.path);
    EXPECT_TRUE(std::ranges::equal(entry.bytes.view(), disk_->files.at("site/" + entry.path)));
  }
  EXPECT_THAT(names, ElementsAre("index.html", "sinew-player.js", "scene.tpscene", "CREDITS.txt"));
}

TEST_F(SceneJobs, PublishingReplacesAnEarlierPublicationAndNothingElse) {
  must(run_scene_new(place_, {"mill.glb"}));
  must(run_scene_publish(place_, "page", "site"));
  must(run_scene_publish(place_, "page", "site"));

  disk_->files["home/index.html"] = to_bytes("My own");
  EXPECT_EQ(error_of(run_scene_publish(place_, "page", "home")).file, "home/index.html");
  EXPECT_EQ(as_text(disk_->files.at("home/index.html")), "My own");
  EXPECT_FALSE(disk_->files.contains("home/CREDITS.txt"));

  place_.path = "site/scene.tpscene";
  EXPECT_FALSE(run_scene_publish(place_, "page", "site").has_value());
}

TEST_F(SceneJobs, AnEmptySceneIsNotPublished) {
  must(run_scene_new(place_, {}));
  EXPECT_THAT(error_of(run_scene_publish(place_, "page", "site")).cause, HasSubstr("no model"));
}

}  // namespace
}  // namespace sinew::test
