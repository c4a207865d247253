Work.main()
