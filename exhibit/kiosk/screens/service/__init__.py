"""Set-up and the service screens: for whoever looks after the exhibit."""
