import Foundation
import Sheen
import Testing

@testable import SheenPictures
@testable import SheenTestSupport

/// That an application's frames do not wait for a large picture.
struct LatePictureTests {
    let folder = try! TemporaryDirectory()
    let display = try! MemoryDisplay(width: 200, height: 200)

    func makeImage(_ pixel: UInt32, width: Int = 900, height: Int = 900) -> Image {
        Image(validSize: PixelSize(width: width, height: height)) { plane in
            for y in 0..<height { plane.row(y).update(repeating: pixel) }
        }
    }

    /// An application that has drawn its first frame, and has done nothing since.
    func show(_ view: Layer, clock: EventLoop.Clock = .real) throws -> Application {
        let application = try Application(Application.Options(displays: .only(display)), clock: clock)
        application.onScreen = { $0.page = view }
        drawFrame(in: application)
        return application
    }

    func drawFrame(in application: Application) {
        let before = application.screens.first?.frameCount ?? 0
        while application.screens.first?.frameCount ?? 0 == before { application.run(for: 0) }
    }

    func settle(_ application: Application) {
        for _ in 0..<3000 where !application.screens[0].isSettled { application.run(for: 0.01) }
    }

    @Test(arguments: [true, false])
    func aPictureComesInALaterFrame(isFile: Bool) throws {
        let image = makeImage(.red)
        let view = isFile ? try ImageView(file: folder.write(image.png(), to: "red.png")) : ImageView(image)
        let application = try show(view)
        #expect(display.picture()[100, 100] == 0xFF00_0000 && !application.screens[0].isSettled)
        settle(application)
        #expect(display.picture()[100, 100] == .red)
    }

    @Test func aTestOrAScreenshotGetsItAtOnce() throws {
        let manual = try show(ImageView(makeImage(.red)), clock: .manual)
        #expect(display.picture()[100, 100] == .red && manual.screens[0].isSettled)
        let real = try show(ImageView(makeImage(.lime)))
        #expect(try real.screens[0].picture()[100, 100] == .lime)
    }

    @Test func theOldPictureStaysAsItWasUntilTheNewOneComes() throws {
        let view = ImageView(makeImage(.red, height: 450))
        let application = try show(view)
        settle(application)
        view.show(makeImage(.blue, width: 450))
        view.fill = .color(.white)
        application.screens[0].setNeedsFrame()
        drawFrame(in: application)
        #expect(display.picture().area(of: .red) == PixelRect(x: 0, y: 50, width: 200, height: 100))
        settle(application)
        #expect(display.picture().area(of: .blue) == PixelRect(x: 50, y: 0, width: 100, height: 200))
    }

    @Test func picturesThatAreReplacedInEveryFrameAllShowAndTheLastOnesStay() throws {
        let (image, views) = (makeImage(.red), (0..<4).map { _ in ImageView(fit: .stretch) })
        let page = Stack(.vertical, views.map { $0.sized(flex: 1) })
        page.fill = .color(.white)
        let application = try show(page)
        func shown() -> [UInt32] { [25, 75, 125, 175].map { display.picture()[100, $0] } }
        for _ in 0..<3000 where shown() != [.red, .red, .red, .red] {
            for view in views { view.show(image) }
            application.run(for: 0.002)
        }
        #expect(shown() == [.red, .red, .red, .red])
        for view in views { view.show(makeImage(.lime)) }
        application.run(for: 0)
        settle(application)
        #expect(shown() == [.lime, .lime, .lime, .lime])
    }

    @Test func aListsRowNeverShowsAnotherRowsPicture() throws {
        final class Gallery: ListView {
            var images: [Image] = []

            override func makeRow() -> Layer { ImageView(fit: .stretch) }
            override func show(row index: Int, in layer: Layer) { (layer as? ImageView)?.show(images[index / 10]) }
        }
        let gallery = Gallery(count: 20) { _ in ListView.Item("") }
        (gallery.images, gallery.rowHeight) = ([makeImage(.red), makeImage(.blue)], 100)
        let application = try show(gallery)
        settle(application)
        #expect(display.picture()[100, 50] == .red)
        gallery.reveal(row: 19, animated: false)
        drawFrame(in: application)
        #expect(display.picture().area(of: .red).isEmpty)
        settle(application)
        #expect(display.picture()[100, 50] == .blue)
    }

    @Test func aLongFileIsNotReadThroughUntilItIsDecoded() throws {
        var random = Seeded(3)
        var bytes = try Image(size: PixelSize(width: 600, height: 600)) { _, _ in random.color() }.png()
        #expect(throws: SheenError.self) { try ImageView(file: folder.write(bytes.dropLast(99), to: "short.png")) }
        bytes[bytes.count - 99] ^= 1
        let view = try ImageView(file: folder.write(bytes, to: "flipped.png"))
        let application = try show(view)
        settle(application)
        #expect(view.hasFailed && application.screens[0].isSettled)
    }

    @Test(arguments: ["png", "jpg"])
    func aLongFilesHeadTellsWhatAllOfItDoes(format: String) throws {
        var random = Seeded(4)
        let noise = try Image(size: PixelSize(width: 900, height: 700)) { _, _ in random.color() }
        let (source, path) = (try folder.write(noise.png(), to: "source.png"), "\(folder.path)/long.\(format)")
        let converter = try Process.run(
            URL(filePath: "/usr/bin/convert"), arguments: [source, "-quality", "100", path])
        converter.waitUntilExit()
        let file = try KeptFile(path)
        let (head, whole) = (try PictureFormat(of: file).decoder(ofHeadOf: file), try file.decoder())
        #expect(head?.size == noise.size && head?.cost == whole.cost)
    }

    @Test func aZoomGoesOnWithWhatItHasAndEndsSharp() throws {
        let stripes = try Image(size: PixelSize(width: 800, height: 800)) { x, _ in x / 2 % 2 == 0 ? .white : .black }
        let view = ImageView(stripes)
        let application = try show(view)
        settle(application)
        func contrast() -> Int {
            abs(display.picture()[100, 100].channels[0] - display.picture()[102, 100].channels[0])
        }
        (view.scale, view.opacity) = (4, 0.99)
        application.screens[0].setNeedsFrame()
        drawFrame(in: application)
        #expect(contrast() < 60 && display.picture()[100, 100].channels[0] > 60)
        settle(application)
        #expect(contrast() > 240)
    }
}
