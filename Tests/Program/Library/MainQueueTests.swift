import Testing

@testable import SheenTestSupport

struct MainQueueTests {
    @Test(arguments: ["at-once", "after-await"])
    func tasksAndTheMainQueueRunAndWhatTheyChangeIsDrawn(start: String) throws {
        #expect(try run(Project.root + "/.build/debug/SheenProbe", start).output == "1\n2\nstopped\n")
    }
}
