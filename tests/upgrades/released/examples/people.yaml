# The people of `waypost demo`, `waypost run` and `waypost test`. The first one makes the requests.
# Without this file, whoever the templates name is made up.
people:
  - {email: ana@example.com, name: Ana Silva, manager: max@example.com}
  - {email: max@example.com, name: Max Weber}
  - {email: lee@example.com, name: Lee Chen, groups: [legal]}
  - {email: fay@example.com, name: Fay Okafor, groups: [finance]}
  - {email: ida@example.com, name: Ida Berg, groups: [it]}
  - {email: omar@example.com, name: Omar Haddad, groups: [on-call], roles: [operator]}
