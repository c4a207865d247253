// swift-tools-version: 6.3

import PackageDescription

/// Whatever goes into the device binary must stay within Embedded Swift, where a file imports each module whose members it uses.
let embeddable: [SwiftSetting] = [
    .treatWarning("EmbeddedRestrictions", as: .error), .enableUpcomingFeature("MemberImportVisibility"),
]

/// As Embedded Swift, the executable compiles all the code that it uses, so a library's own object file is wasted time.
let compiledByClient: [SwiftSetting] = [
    .unsafeFlags(["-Xfrontend", "-emit-empty-object-file"], .when(traits: ["Device"]))
]

/// For the modules at the top, optimising means reading in nearly all the others, which the executable then does again.
let optimisedByClient: [SwiftSetting] = [
    .unsafeFlags(["-Onone", "-assert-config", "Release", "-no-emit-module-separately-wmo"], .when(traits: ["Device"]))
]

/// Outside the kernels, a smaller program starts sooner and draws no slower.
let small: [SwiftSetting] = [.unsafeFlags(["-Osize", "-Xfrontend", "-mergeable-traps"], .when(traits: ["Device"]))]

/// Unoptimised, loops over pixels and bytes are too slow even for tests, and kernels would not be inlined into their instruction set.
let optimised: [SwiftSetting] = [.unsafeFlags(["-O"], .when(configuration: .debug))]

/// Generic animation code is specialised only if the whole module is compiled at once, and is ten times slower if not.
let specialised: [SwiftSetting] =
    optimised + [.unsafeFlags(["-wmo", "-num-threads", "2"], .when(configuration: .debug))]

/// -Xarch keeps the flag away from builds for ARM.
let avx2: [SwiftSetting] = [.unsafeFlags(["-Xcc", "-Xarch_x86_64", "-Xcc", "-mavx2", "-Xcc", "-Qunused-arguments"])]

/// For vector instructions that the standard library has no name for.
let builtins: [SwiftSetting] = [.enableExperimentalFeature("BuiltinModule")]

func module(_ name: String, _ dependencies: [Target.Dependency], _ settings: [SwiftSetting] = []) -> Target {
    .target(name: name, dependencies: dependencies, swiftSettings: embeddable + compiledByClient + settings + small)
}

func topModule(_ name: String, _ dependencies: [Target.Dependency]) -> Target {
    .target(name: name, dependencies: dependencies, swiftSettings: embeddable + compiledByClient + optimisedByClient)
}

func instructionSet(_ name: String, _ settings: [SwiftSetting] = []) -> Target {
    .target(name: name, dependencies: ["SheenKernels"], swiftSettings: embeddable + optimised + settings)
}

func library(_ name: String, pkgConfig: String, debian: String) -> Target {
    .systemLibrary(name: name, pkgConfig: pkgConfig, providers: [.apt([debian])])
}

/// A library that tests and benchmarks compare Sheen with. If it were found by pkg-config, every application's build would ask for it.
func peer(_ name: String, library: String, path: String) -> Target {
    .target(name: name, path: path, publicHeadersPath: ".", linkerSettings: [.linkedLibrary(library)])
}

/// An example sees only what is public, as another package would. Its screen is a library, so that tests can work it.
func exampleScreen(_ name: String) -> Target {
    .target(
        name: name + "Screen", dependencies: ["Sheen"], path: "Examples/\(name)/Sources/\(name)Screen",
        packageAccess: false, swiftSettings: embeddable + compiledByClient + small)
}

func exampleProgram(_ name: String) -> Target {
    .executableTarget(
        name: name, dependencies: [.target(name: name + "Screen")], path: "Examples/\(name)/Sources/\(name)",
        packageAccess: false, swiftSettings: embeddable + small)
}

let package: Package = Package(
    name: "Sheen",
    products: [
        .library(name: "Sheen", targets: ["Sheen"]),
        .library(name: "SheenDisplay", targets: ["SheenDisplay"]),
        .library(name: "SheenClient", targets: ["SheenClient"]),
        .executable(name: "sheen", targets: ["SheenCLI"]),
        .executable(name: "sheen-sweep", targets: ["SheenSweep"]),
        .executable(name: "sheen-passes", targets: ["SheenPasses"]),
        .executable(name: "sheen-bench", targets: ["SheenBenchmarks"]),
        .executable(name: "sheen-frames", targets: ["SheenFrames"]),
        .executable(name: "sheen-screens", targets: ["SheenScreens"]),
    ],
    traits: [
        .trait(name: "Device", description: "Shortens builds as Embedded Swift, and is for those alone."),
        .trait(name: "Lean", description: "Leaves out what a boot with a packed theme does not need."),
    ],
    targets: [
        .target(name: "CSystem", linkerSettings: [.linkedLibrary("m")]),
        .systemLibrary(name: "CLinux"),
        .systemLibrary(name: "CFont"),
        .systemLibrary(name: "COnDemand"),
        library("CDRM", pkgConfig: "libdrm", debian: "libdrm-dev"),
        library("CFreeType", pkgConfig: "freetype2", debian: "libfreetype-dev"),
        library("CPNG", pkgConfig: "libpng16", debian: "libpng-dev"),
        library("CZlib", pkgConfig: "zlib", debian: "zlib1g-dev"),

        module("SheenBase", ["CSystem"], optimised),
        module("SheenValues", ["SheenBase", "CSystem"], optimised),
        module("SheenBehaviors", ["SheenBase", "SheenValues"]),
        module("SheenSystem", ["SheenBase", "SheenValues", "CSystem", "CLinux"]),
        module("SheenProtocol", ["SheenBase", "SheenValues", "SheenBehaviors"]),
        module("SheenPaths", ["SheenBase", "SheenValues", "SheenSystem", "SheenProtocol"]),
        module("SheenClient", ["SheenBase", "SheenValues", "SheenSystem", "SheenProtocol", "SheenPaths"]),
        module("SheenModel", ["SheenBase", "SheenValues", "SheenBehaviors", "SheenProtocol"]),
        .systemLibrary(name: "SheenKernelsNEON"),
        module("SheenKernels", ["SheenKernelsNEON"], optimised + builtins),
        instructionSet("SheenKernelsBaseline"),
        instructionSet("SheenKernelsAVX2", avx2 + builtins),
        module(
            "SheenRaster",
            [
                "SheenBase", "SheenValues", "SheenSystem", "SheenKernels", "SheenKernelsBaseline", "SheenKernelsAVX2",
                "CSystem",
            ],
            optimised),
        module(
            "SheenPictures",
            [
                "SheenBase", "SheenValues", "SheenSystem", "SheenKernels", "SheenRaster", "COnDemand", "CPNG",
                "CSystem", "CZlib",
            ], optimised),
        module(
            "SheenText",
            [
                "SheenBase", "SheenValues", "SheenSystem", "SheenKernels", "SheenRaster", "CFont", "CFreeType",
                "COnDemand",
            ], optimised),
        module(
            "SheenLayers",
            [
                "SheenBase", "SheenValues", "SheenSystem", "SheenKernels", "SheenRaster", "SheenPictures", "SheenText",
                "CSystem",
            ], specialised),
        module(
            "SheenWidgets",
            [
                "SheenBase", "SheenValues", "SheenBehaviors", "SheenSystem", "SheenRaster", "SheenPictures",
                "SheenText", "SheenLayers",
            ]),
        module(
            "SheenNodes",
            [
                "SheenBase", "SheenValues", "SheenBehaviors", "SheenSystem", "SheenRaster", "SheenPictures",
                "SheenText", "SheenLayers", "SheenWidgets",
            ]),
        module(
            "SheenThemes",
            [
                "SheenBase", "SheenValues", "SheenSystem", "SheenRaster", "SheenPictures", "SheenText", "SheenLayers",
                "SheenWidgets",
            ]),
        module("SheenInput", ["SheenBase", "SheenValues", "SheenSystem", "CLinux"], optimised),
        module(
            "SheenDisplay",
            [
                "SheenBase", "SheenValues", "SheenSystem", "SheenKernels", "SheenRaster", "SheenPictures", "SheenInput",
                "CDRM", "CLinux", "COnDemand",
            ]),
        module(
            "Sheen",
            [
                "SheenBase", "SheenValues", "SheenBehaviors", "SheenSystem", "SheenRaster", "SheenPictures",
                "SheenText", "SheenLayers", "SheenWidgets", "SheenNodes", "SheenThemes", "SheenInput", "SheenDisplay",
            ]),
        module(
            "SheenSplash",
            [
                "SheenBase", "SheenValues", "SheenBehaviors", "SheenSystem", "SheenProtocol", "SheenModel",
                "SheenRaster", "SheenPictures", "SheenText", "SheenLayers", "SheenWidgets", "SheenNodes", "SheenThemes",
                "Sheen",
            ]),
        module(
            "SheenSettings",
            [
                "SheenBase", "SheenValues", "SheenSystem", "SheenProtocol", "SheenPaths", "SheenModel", "SheenPictures",
                "SheenWidgets", "SheenThemes", "SheenDisplay", "Sheen",
            ]),
        topModule(
            "SheenRunner",
            [
                "SheenBase", "SheenValues", "SheenBehaviors", "SheenSystem", "SheenProtocol", "SheenModel",
                "SheenPictures", "SheenThemes", "Sheen", "SheenSplash", "SheenSettings",
            ]),
        topModule(
            "SheenDaemon",
            [
                "SheenBase", "SheenValues", "SheenBehaviors", "SheenSystem", "SheenProtocol", "SheenPaths",
                "SheenModel", "Sheen", "SheenSettings", "SheenRunner", "COnDemand",
            ]),
        module("SheenImport", ["SheenBase", "SheenValues", "SheenSystem", "SheenRaster", "SheenPictures"]),
        topModule(
            "SheenThemeTools",
            [
                "SheenBase", "SheenValues", "SheenSystem", "SheenProtocol", "SheenModel", "SheenKernels", "SheenRaster",
                "SheenPictures", "SheenText", "SheenLayers", "SheenWidgets", "SheenThemes", "SheenDisplay", "Sheen",
                "SheenSplash", "SheenSettings", "SheenRunner",
            ]),
        module("SheenCommandLine", ["SheenSystem", "SheenClient"]),
        module(
            "SheenUpdate",
            [
                "SheenBase", "SheenValues", "SheenSystem", "SheenProtocol", "SheenPaths", "SheenClient",
                "SheenCommandLine",
            ]),
        topModule(
            "SheenBoot",
            [
                "SheenBase", "SheenValues", "SheenSystem", "SheenProtocol", "SheenPaths", "SheenClient",
                "SheenSettings", "SheenDaemon", "SheenCommandLine",
            ]),
        topModule(
            "SheenStandIns",
            [
                "SheenBase", "SheenValues", "SheenSystem", "SheenProtocol", "SheenClient", "SheenSettings",
                "SheenDaemon", "SheenCommandLine", "SheenUpdate",
            ]),
        .executableTarget(
            name: "SheenCLI",
            dependencies: [
                "SheenBase", "SheenValues", "SheenSystem", "SheenProtocol", "SheenPaths", "SheenClient", "SheenModel",
                "SheenWidgets", "SheenThemes", "SheenDisplay", "Sheen", "SheenSettings", "SheenRunner", "SheenDaemon",
                "SheenImport", "SheenThemeTools", "SheenCommandLine", "SheenUpdate", "SheenBoot", "SheenStandIns",
                "CSystem",
            ],
            swiftSettings: embeddable + small,
            linkerSettings: [.unsafeFlags(["-Xlinker", "--wrap=posix_memalign"], .when(traits: ["Device"]))]),

        exampleScreen("Setup"), exampleProgram("Setup"), exampleScreen("Charger"), exampleProgram("Charger"),

        peer("CCairo", library: "cairo", path: "Tests/CCairo"),
        peer("CPixman", library: "pixman-1", path: "Benchmarks/CPixman"),
        .target(
            name: "SheenScenes", dependencies: ["SheenRunner"], path: "Benchmarks/SheenScenes",
            swiftSettings: embeddable + compiledByClient + small),
        .executableTarget(
            name: "SheenFrames", dependencies: ["SheenScenes"], path: "Benchmarks/SheenFrames",
            swiftSettings: embeddable + small),
        .executableTarget(
            name: "SheenScreens", dependencies: ["Sheen", "CSystem"], path: "Benchmarks/SheenScreens",
            packageAccess: false, swiftSettings: embeddable + small),
        .executableTarget(
            name: "SheenBenchmarks", dependencies: ["SheenScenes", "SheenClient", "CCairo", "CPixman"],
            path: "Benchmarks/SheenBenchmarks", swiftSettings: embeddable + small,
            linkerSettings: [.unsafeFlags(["-Xlinker", "--wrap=posix_memalign"])]),
        .executableTarget(
            name: "SheenSweep", dependencies: ["SheenRaster"], path: "Tests/Sweep", swiftSettings: embeddable),
        .executableTarget(
            name: "SheenPasses", dependencies: ["SheenRaster", "CPixman"], path: "Benchmarks/SheenPasses",
            swiftSettings: embeddable),
        .executableTarget(name: "SheenProbe", dependencies: ["Sheen"], path: "Tests/Probe"),
        .systemLibrary(name: "CMalloc", path: "Tests/CMalloc"),
        .target(name: "SheenFuzzing", dependencies: ["SheenBoot", "SheenImport", "CLinux"], path: "Tests/Fuzzing"),
        .target(
            name: "SheenTestSupport",
            dependencies: ["SheenThemeTools", "SheenImport", "SheenBoot", "SetupScreen", "ChargerScreen", "CLinux"],
            path: "Tests/Support",
            swiftSettings: optimised),
        .testTarget(
            name: "SheenUnitTests",
            dependencies: ["SheenTestSupport", "SheenFuzzing", "CCairo", "CMalloc"],
            path: "Tests/Unit"),
        .testTarget(name: "SheenProgramTests", dependencies: ["SheenTestSupport"], path: "Tests/Program"),
        .testTarget(name: "SheenGuestTests", dependencies: ["SheenTestSupport"], path: "Tests/Guests"),
    ]
)
