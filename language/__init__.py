"""What text means. Nothing here touches a database."""
