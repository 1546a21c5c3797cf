"""The student's investigation: the plan, the trials, the results and their own words."""
