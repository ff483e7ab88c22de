"""Reading a log again and again while another program writes it."""
