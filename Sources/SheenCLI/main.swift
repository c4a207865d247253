Program.main(authoring: AuthoringTools.run)
