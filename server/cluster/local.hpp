#pragma once

#include "server/core/ports/recovery.hpp"

namespace marienbad::cluster {

/// This node's own core, as the cluster reaches it.
struct Local {
    const core::Moment& now;
    core::Service& owners;
    core::Listener& sessions;
    core::Survey& survey;
    core::Recovery& recovery;
};

}  // namespace marienbad::cluster
