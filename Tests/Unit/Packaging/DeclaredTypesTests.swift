import Testing

@testable import SheenTestSupport

struct DeclaredTypesTests {
    @Test func theLintAsksForTheTypesOfPropertiesAndNotOfLocals() throws {
        let source = """
            let global = 1
            package final class Sample {
                private(set) var property = 1
                var typed: Int = 1

                func method(
                    _ argument: Int
                ) {
                    let local = 1
                    struct Nested {
                        static let inner = 1
                    }
                }
            }
            """
        let directory = try TemporaryDirectory()
        try directory.write(source.utf8, to: "Sample.swift")
        let result = try Program([Project.root + "/Scripts/check-declared-types", directory.path]).finish()
        #expect(result.output.matches(of: /:(\d+):/).map(\.1) == ["1", "3", "11"])
        #expect(result.status == 1)
    }
}
