import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// Finds what librsvg would silently leave out of a drawing, or change.
package struct SVGReview {
    /// The warnings, as sentences that start with the file's name.
    package private(set) var flaws: [String] = []
    /// The libraries that the drawing's embedded pictures need.
    private(set) var libraries: [PictureLibrary] = []

    private let name: String

    /// Reviews a drawing. Markup that is not XML gets no warning here, since drawing it reports the error.
    package init(of markup: [UInt8], name: String) {
        self.name = name
        guard let tree = XMLTree(markup) else { return }
        for index in tree.elements.indices { review(index, in: tree) }
        let rewriter = SVGRewriter(tree, convertsPictures: false)
        _ = rewriter.rewrite()
        for feature in rewriter.unknownFeatures {
            note(
                "uses CSS's \(feature), which librsvg may not know; write plain attributes, and colours such as #e05a10"
            )
        }
        if let rule = rewriter.skippedRules.first {
            note("has styles under \(rule.excerpt), which are left out; export it with plain attributes")
        }
        if rewriter.hasTooManyCopies { note("repeats too many parts for all to get their CSS variables") }
    }

    private mutating func note(_ flaw: String) { add(name + " " + flaw) }

    private mutating func add(_ flaw: String) { if !flaws.contains(flaw) { flaws.append(flaw) } }

    private mutating func review(_ index: Int, in tree: XMLTree) {
        let element = tree.elements[index]
        let sheet = element.name == "style" ? tree.text(in: element.content) : []
        let address = tree.link(of: index).map { tree.bytes[$0.value] } ?? []
        if element.name == "text" {
            note("has text, which is drawn in whatever fonts the machine has; convert it to outlines")
        }
        // Within a `switch`, a `foreignObject` has a fallback to take its place.
        if element.name == "foreignObject", element.parent.map({ tree.elements[$0].name }) != "switch" {
            note("has HTML in it, which would be missing; export it as a PNG")
        }
        if element.name.hasPrefix("animate") || element.name == "set" || sheet.has("@keyframes") {
            note("is animated, and would stand still; export it as an APNG, a GIF or a WebP")
        }
        let isOutside = !address.isEmpty && !address.starts(with: "#".utf8) && !address.starts(with: "data:".utf8)
        if (isOutside && element.name != "a") || sheet.has("@import") {
            note("refers to another file, which would be missing; embed it")
        }
        guard EmbeddedPicture.holders.contains(element.name) else { return }
        do {
            if address.starts(with: "data:image/svg".utf8) { return try review(drawingAt: address) }
            guard let picture = try EmbeddedPicture(address: address, name: "a picture in " + name) else { return }
            libraries += picture.libraries
            _ = try picture.decoder.image(ofFrame: 0, Cutout(PixelSize(width: 1, height: 1)))
            for flaw in picture.decoder.findFlaws() { add(flaw) }
        } catch {
            add(error.description)
        }
    }

    /// Reviews an SVG that is embedded in the drawing, which librsvg gets without any rewriting.
    private mutating func review(drawingAt address: ArraySlice<UInt8>) throws(SheenError) {
        let markup = try EmbeddedPicture.contents(of: address).map { $0.copy(of: $0.bytes.indices) }
        guard let markup, case (markup, nil) = SVGRewriter.rewritten(markup) else {
            return note("has an SVG embedded in it, whose colours may be off; paste that one's shapes in")
        }
        for flaw in SVGReview(of: markup, name: "a picture in " + name).flaws { add(flaw) }
    }
}
