// swift-tools-version: 6.3

// Uses all that Sheen 0.1.0 made public, as another package would. It only has to compile, and nothing in it is run.
// Each target imports one product. What several products give is written once in Shared, and linked into each.

import PackageDescription

let package: Package = Package(
    name: "ReleasedAPI",
    dependencies: [.package(name: "Sheen", path: "../../../..")],
    targets: [
        .target(name: "UsesSheen", dependencies: [.product(name: "Sheen", package: "Sheen")]),
        .target(name: "UsesSheenDisplay", dependencies: [.product(name: "SheenDisplay", package: "Sheen")]),
        .target(name: "UsesSheenClient", dependencies: [.product(name: "SheenClient", package: "Sheen"), "Neighbour"]),
        .target(name: "Neighbour"),
    ]
)
