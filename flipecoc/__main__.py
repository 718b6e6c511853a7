from flipecoc.cli import main

raise SystemExit(main())
