from reid_sql.cli import main

main()
