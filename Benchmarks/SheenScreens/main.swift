import Sheen

do throws(SheenError) {
    let command = try Command.fromArguments()
    let pictures = try PictureFolder()
    defer { pictures.removeIfTemporary() }
    try command.run(with: pictures)
} catch {
    error.reportAndExit()
}
