import Sheen

/// A screen that moves, written as an application would write it. Benchmarks/Qt has the same ones in QML.
struct Scene {
    /// Sets a scene moving, for ever.
    typealias Motion = () -> Void

    let name: String
    let build: (Stage) throws(SheenError) -> Motion

    init(_ name: String, _ build: @escaping (Stage) throws(SheenError) -> Motion) {
        self.name = name
        self.build = build
    }

    static var all: [Scene] {
        pageScenes + scrollingScenes + pictureScenes + shapeScenes + cardScenes + [widgetScene] + readingScenes
            + stallScenes
    }

    static func named(_ name: String) throws(SheenError) -> Scene {
        guard let scene = all.first(where: { $0.name == name }) else { throw SheenError("there is no scene \(name)") }
        return scene
    }
}
