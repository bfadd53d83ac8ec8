#include "server/web/assets.hpp"

#include <stdexcept>

#define ZLIB_CONST
#include <zlib.h>

namespace marienbad::web {

std::string decompress(const Asset& asset) {
    constexpr int gzip_format = 16 + MAX_WBITS;
    std::string plain(asset.plain_size, '\0');
    z_stream stream{};
    stream.next_in = static_cast<const Bytef*>(static_cast<const void*>(asset.gzip.data()));
    stream.avail_in = static_cast<uInt>(asset.gzip.size());
    stream.next_out = static_cast<Bytef*>(static_cast<void*>(plain.data()));
    stream.avail_out = static_cast<uInt>(plain.size());
    const bool is_whole = inflateInit2(&stream, gzip_format) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (!is_whole) {
        throw std::runtime_error("A file of the page could not be decompressed.");
    }
    return plain;
}

}  // namespace marienbad::web
