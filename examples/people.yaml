# The users for `waypost demo`, `waypost run` and `waypost test`. The first is the initiator.
# Without this file, a user is generated for each assignee that the templates name.
people:
  - {email: ana@example.com, name: Ana Silva, manager: max@example.com}
  - {email: max@example.com, name: Max Weber}
  - {email: lee@example.com, name: Lee Chen, groups: [legal]}
  - {email: fay@example.com, name: Fay Okafor, groups: [finance]}
  - {email: ida@example.com, name: Ida Berg, groups: [it]}
  - {email: omar@example.com, name: Omar Haddad, groups: [on-call], roles: [operator]}
