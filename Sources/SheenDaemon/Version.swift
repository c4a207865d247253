/// The version of this release.
package var sheenVersion: String { "0.1.0" }
