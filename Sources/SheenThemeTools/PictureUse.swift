import SheenPictures
import SheenRaster
import SheenSystem
import SheenThemes
import SheenValues
import SheenWidgets

/// One of a theme's pictures, and the pixels of it that some screens show.
struct PictureUse {
    let section: String
    let files: [KeptFile]
    let size: PixelSize
    /// How the picture is fitted. Nil for a picture with frames, which always shows whole.
    let fit: ImageView.Fit?
    let frames: PictureSequence?
    /// The pixels that each screen shows, in the order of the viewports.
    private(set) var cutouts: [Cutout] = []

    /// The theme's pictures that show in at least one mode.
    static func all(in theme: SplashTheme, on viewports: [Viewport]) -> [PictureUse] {
        var uses: [PictureUse] = []
        for viewport in viewports {
            let more = all(in: theme.fitted(to: viewport.points, scale: viewport.scale), on: viewport)
            for index in uses.indices { uses[index].cutouts += more[index].cutouts }
            if uses.isEmpty { uses = more }
        }
        return uses
    }

    /// Whether it is an SVG, which is sharp at any size.
    var isDrawing: Bool { files[0].isDrawing }

    private static func all(in theme: SplashTheme, on viewport: Viewport) -> [PictureUse] {
        var uses: [PictureUse] = []
        func add(_ picture: PictureFile, section: String, fit: ImageView.Fit, in view: Size) {
            let cutout = fit.placement(
                of: PixelRect(size: picture.size).rect.size, in: PixelSize(view, scale: viewport.scale)
            ).cutout
            uses.append(
                PictureUse(
                    section: section, files: [picture.file], size: picture.size, fit: fit, frames: nil,
                    cutouts: [cutout]))
        }
        if let picture = theme.backdrop.image {
            add(picture, section: "background", fit: theme.backdrop.fit, in: viewport.points)
        }
        for picture in theme.slides.pictures where theme.slides.visibility.isShown {
            add(picture, section: "slides", fit: theme.slides.fit, in: theme.slides.frame(on: viewport.points).size)
        }
        for picture in theme.pictures where picture.visibility.isShown {
            guard let frames = picture.frames,
                let size = theme.size(of: picture, on: viewport.points, scale: viewport.scale)
            else {
                continue
            }
            uses.append(
                PictureUse(
                    section: picture.section, files: frames.files, size: frames.size, fit: nil, frames: frames,
                    cutouts: [Cutout(size)]))
        }
        return uses
    }
}
