"""What an answer costs a person, and what follows: easiest answers, grades and hints."""
