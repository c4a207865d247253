Sweep.main()
