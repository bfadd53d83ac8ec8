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

    [[nodiscard]] std::size_t size() const { return bytes_.size(); }
    [[nodiscard]] std::string take();

private:
    std::string bytes_;
};

}  // namespace marienbad::net
