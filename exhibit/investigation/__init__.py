"""What the student's trials show: the verdict, growth, the chart, and the printed pages. Internal."""
