packages:
  - local: ../package
