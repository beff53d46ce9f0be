#include "sinew/preview/picture.h"

#include <gmock/gmock.h>
#include <stb/stb_image.h>

#include <random>

#include "support/results.h"

// stb_image is the independent reader of what is written.
namespace sinew::test {
namespace {

Picture plain_picture(int width, int height, uint8_t grey) {
  return {width, height, Bytes(static_cast<size_t>(width) * height * 3, grey)};
}

// Noise of 64 colours in the top rows, which fills the LZW table many times over. The rest never changes.
Picture noisy_frame(size_t frame) {
  Picture picture = plain_picture(200, 150, 80);
  std::minstd_rand random(frame + 1);
  for (size_t i = 0; i < picture.rgb.size() / 2; ++i) picture.rgb[i] = static_cast<uint8_t>(random() / 7 % 4 * 80);
  return picture;
}

struct DecodedGif {
  std::vector<Bytes> frames;
  std::vector<int> delays_ms;
};

DecodedGif decode_gif(const Bytes& bytes) {
  int* delays = nullptr;
  int width = 0, height = 0, count = 0, channels = 0;
  uint8_t* rgba = stbi_load_gif_from_memory(bytes.data(), static_cast<int>(bytes.size()), &delays, &width, &height,
                                            &count, &channels, 4);
  if (rgba == nullptr) throw std::runtime_error(stbi_failure_reason());
  DecodedGif gif{std::vector<Bytes>(count), {delays, delays + count}};
  for (int i = 0; i < count * width * height * 4; ++i) {
    if (i % 4 != 3) gif.frames[i / (width * height * 4)].push_back(rgba[i]);
  }
  stbi_image_free(rgba);
  stbi_image_free(delays);
  return gif;
}

TEST(ContactSheet, LaysPicturesOutInReadingOrderWithWhiteBetween) {
  const Picture sheet =
      contact_sheet(std::array{plain_picture(4, 3, 10), plain_picture(4, 3, 20), plain_picture(4, 3, 30)}, 2);
  ASSERT_EQ(sheet.width, 10);
  ASSERT_EQ(sheet.height, 8);
  const auto grey = [&](int x, int y) { return sheet.rgb[3 * (y * sheet.width + x)]; };
  EXPECT_THAT((std::array{grey(3, 2), grey(4, 2), grey(6, 0), grey(0, 5), grey(9, 7)}),
              ::testing::ElementsAre(10, 255, 20, 30, 255));
}

TEST(EncodePng, KeepsEveryPixel) {
  const Picture picture = noisy_frame(0);
  const Bytes png = encode_png(picture);
  int width = 0, height = 0;
  uint8_t* rgb = stbi_load_from_memory(png.data(), static_cast<int>(png.size()), &width, &height, nullptr, 3);
  ASSERT_NE(rgb, nullptr);
  EXPECT_EQ(width, picture.width);
  EXPECT_TRUE(Bytes(rgb, rgb + 3 * width * height) == picture.rgb);
  stbi_image_free(rgb);
}

TEST(EncodeGif, EveryFrameOfAFewColoursComesBack) {
  const DecodedGif gif = decode_gif(must(encode_gif({35, 1, noisy_frame})));  // More than one batch.
  ASSERT_EQ(gif.frames.size(), 35U);
  for (size_t frame = 0; frame < gif.frames.size(); ++frame) {
    const auto is_close = [](int a, int b) { return std::abs(a - b) <= 4; };  // The palette's own rounding.
    EXPECT_TRUE(std::ranges::equal(gif.frames[frame], noisy_frame(frame).rgb, is_close)) << frame;
  }
}

TEST(EncodeGif, DelaysAddUpToTheDurationEvenWhereNothingChanges) {
  const DecodedGif gif = decode_gif(must(encode_gif({3, 0.1, [](size_t) { return plain_picture(8, 8, 0); }})));
  EXPECT_THAT(gif.delays_ms, ::testing::ElementsAre(30, 40, 30));
}

TEST(EncodeGif, CanBeCancelled) {
  const Progress refuse = [](uint64_t, uint64_t, std::string_view) { return false; };
  EXPECT_EQ(error_of(encode_gif({2, 1, noisy_frame}, serial_for, refuse)).code, ErrorCode::kCancelled);
}

}  // namespace
}  // namespace sinew::test
