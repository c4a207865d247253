Report.main()
