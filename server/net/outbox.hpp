#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace marienbad::net {

/// The bytes that wait to go out on one connection. Holds no memory while it is empty.
class Outbox {
public:
    enum class Opcode : std::uint8_t { text = 0x1, close = 0x8, ping = 0x9 };

    void append(std::string_view bytes) { bytes_ += bytes; }
    /// Appends a whole WebSocket frame. A server's frames are not masked, so this is just a header and the payload.
    void append_frame(Opcode opcode, std::string_view payload);

    [[nodiscard]] std::size_t size() const { return bytes_.size() - removed_; }
    [[nodiscard]] std::string_view bytes() const { return std::string_view(bytes_).substr(removed_); }
    /// Removes the first `count` bytes.
    void remove(std::size_t count);

private:
    std::string bytes_;
    std::size_t removed_ = 0;  ///< So many at the start of `bytes_` are gone already.
};

}  // namespace marienbad::net
